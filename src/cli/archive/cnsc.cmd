@echo off
rem Runs CNSC's command line. JAVA_HOME chooses the Java, and CNSC_OPTS adds flags, such as -Xmx2g.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -XX:MaxRAMPercentage=70 -XX:InitialRAMPercentage=5 -XX:InlineSmallCode=500 -XX:FreqInlineSize=70 %CNSC_OPTS% -jar "%~dp0..\lib\cnsc-cli.jar" %*
exit /b %ERRORLEVEL%
